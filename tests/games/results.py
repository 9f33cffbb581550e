"""The text of a result without moves."""


def result(white, black, final="12-7", **tags):
    tags = {"Kind": "result", "White": white, "Black": black, "Final": final} | tags
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items() if value) + "\n"
