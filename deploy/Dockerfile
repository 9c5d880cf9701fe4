# Build from the repository's root: docker build -f deploy/Dockerfile .
FROM python:3.11-slim
COPY requirements.txt /source/
RUN pip install --no-cache-dir --requirement /source/requirements.txt
COPY . /source
RUN pip install --no-cache-dir --no-deps /source \
    && useradd --system recreo \
    && install --directory --owner recreo /data
USER recreo
ENV RECREO_DATA=/data RECREO_LOG_FORMAT=json
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["recreo", "serve", "--bind", "0.0.0.0", "--server", "uvicorn"]
