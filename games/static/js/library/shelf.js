// A collection's page ticks the exercises that the reader has solved.

import { showSolved } from "./solved.js";

showSolved();
