# Copy trictrac.env to .env in this folder, fill it in, then: docker compose up -d --build
name: trictrac

x-app: &app
  build: { context: .., dockerfile: deploy/Dockerfile }
  restart: unless-stopped
  environment:
    SECRET_KEY: ${SECRET_KEY:?}
    TRICTRAC_URL: ${TRICTRAC_URL:?}
    # The port is published on loopback alone, so whoever connects is the host's proxy.
    TRICTRAC_PROXY: "*"
    TRICTRAC_LOG_LEVEL: INFO
    DATABASE_URL: postgresql://trictrac:${POSTGRES_PASSWORD:?}@database/trictrac
    REDIS_URL: redis://broker/0
  depends_on:
    database: { condition: service_healthy }

services:
  web:
    <<: *app
    ports: ["127.0.0.1:8000:8000"]
  worker:
    <<: *app
    command: celery -A trictrac_site.celery worker
    depends_on: [web, broker]
  beat:
    <<: *app
    command: celery -A trictrac_site.celery beat
    depends_on: [web, broker]
  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: trictrac
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U trictrac
      interval: 3s
  broker:
    # The work list is in the database, so Redis has nothing to keep.
    image: redis:7
    restart: unless-stopped
    command: redis-server --save ""

volumes:
  database:
