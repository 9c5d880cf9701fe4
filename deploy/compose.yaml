# RECREO_HOST=games.example.edu POSTGRES_PASSWORD=… docker compose -f deploy/compose.yaml up -d
# The certificate and its key go in deploy/tls/, as fullchain.pem and privkey.pem.
name: recreo
services:
  recreo:
    build: { context: .., dockerfile: deploy/Dockerfile }
    command: recreo serve --bind 0.0.0.0 --server uvicorn --workers 2
    environment:
      DATABASE_URL: postgres://recreo@postgres/recreo
      # Apart from the URL, so that it may hold any character.
      PGPASSWORD: ${POSTGRES_PASSWORD:?}
      REDIS_URL: redis://redis
      RECREO_HOSTS: ${RECREO_HOST:?},127.0.0.1
      RECREO_PUBLIC_URL: https://${RECREO_HOST:?}
      RECREO_TLS_PROXY: "1"
    volumes: ["data:/data"]
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_started }
    restart: unless-stopped
  proxy:
    image: nginx:stable
    ports: ["80:80", "443:443"]
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro
      - ./nginx-compose.conf:/etc/recreo/upstream.conf:ro
      - ./tls:/etc/recreo/tls:ro
    restart: unless-stopped
  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: recreo
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck: { test: pg_isready -h 127.0.0.1 -U recreo, interval: 5s, retries: 20 }
    restart: unless-stopped
  redis:
    image: redis:7
    command: redis-server --save ""
    restart: unless-stopped
volumes:
  data:
  database:
