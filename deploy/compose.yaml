# See docs/setup/deploying.md. Settings come from .env, beside this file.
name: balcao

x-service: &service
  restart: unless-stopped
  logging:
    driver: local # rotates

x-balcao: &balcao
  <<: *service
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  env_file: .env
  environment:
    BALCAO_PUBLIC_URL: https://${BALCAO_DOMAIN:?set it in deploy/.env}
    BALCAO_SECRET_KEY: ${BALCAO_SECRET_KEY:?set it in deploy/.env}
    BALCAO_TRUSTED_PROXIES: &subnet 172.29.84.0/24
    DATABASE_URL: postgres://balcao:${POSTGRES_PASSWORD:?set it in deploy/.env}@postgres/balcao
    REDIS_URL: redis://redis:6379/0
  volumes:
    - data:/data # media, which web and workers share
    - backups:/backups
  stop_grace_period: 60s # for turns and sends under way
  depends_on:
    migrate:
      condition: service_completed_successfully

services:
  migrate:
    <<: *balcao
    command: [balcao, migrate]
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy

  web:
    <<: *balcao
    command: [balcao, serve, --host, 0.0.0.0]
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - from urllib.request import urlopen; urlopen("http://127.0.0.1:8000/healthz", timeout=5)
      interval: 15s
      timeout: 10s
      start_period: 30s

  worker:
    <<: *balcao
    command: [balcao, worker]

  beat:
    <<: *balcao
    command: [balcao, beat]

  postgres:
    <<: *service
    image: postgres:17
    environment:
      POSTGRES_USER: balcao
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    volumes:
      - postgres:/var/lib/postgresql/data
    shm_size: 256mb
    stop_grace_period: 60s
    healthcheck:
      # Over TCP, which the temporary server of the first start does not answer.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, balcao]
      interval: 5s
      start_period: 60s

  redis:
    <<: *service
    image: redis:7-alpine
    command: [redis-server, --save, ""] # it only wakes workers
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  caddy:
    <<: *service
    image: caddy:2-alpine
    environment:
      BALCAO_DOMAIN: ${BALCAO_DOMAIN:?set it in deploy/.env}
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on: [web]

networks:
  default:
    ipam:
      config:
        - subnet: *subnet

volumes:
  backups:
  certificates:
  data:
  postgres:
