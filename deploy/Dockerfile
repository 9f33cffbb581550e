# Build from the repository's root: docker build -f deploy/Dockerfile .
FROM python:3.11-slim
RUN --mount=type=bind,target=/source pip install --no-cache-dir /source \
    && useradd --create-home trictrac
USER trictrac
WORKDIR /home/trictrac
ENV PYTHONUNBUFFERED=1
EXPOSE 8000
CMD ["trictrac", "serve", "--web-only", "--host", "0.0.0.0"]
