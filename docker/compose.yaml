# figtrace for a team. There is no default password: see docs/deployment.md for docker/.env.
name: figtrace

x-figtrace: &figtrace
  build:
    context: ..
    dockerfile: docker/Dockerfile
    args:
      USER_ID: ${USER_ID:-1000}
  init: true
  restart: unless-stopped
  env_file: # for the keys of model servers and of sources of papers
    - path: .env
      required: false
  environment:
    PGPASSWORD: &postgres-password ${PGPASSWORD:?set it in docker/.env}
    REDIS_PASSWORD: &redis-password ${REDIS_PASSWORD:?set it in docker/.env}
    FIGTRACE_HOME: /figtrace
    FIGTRACE_DAGSTER_URL: http://127.0.0.1:${UI_PORT:-3000} # where each UI links to the other
    FIGTRACE_MLFLOW_URL: http://127.0.0.1:${MLFLOW_PORT:-5000}
    DAGSTER_HOME: /figtrace/dagster/cluster
    DAGSTER_GRPC_TIMEOUT_SECONDS: "600"
    DAGSTER_DISABLE_TELEMETRY: "1"
    MLFLOW_DISABLE_TELEMETRY: "true"
    MLFLOW_SERVER_ENABLE_JOB_EXECUTION: "false" # processes for features that figtrace does not use
  volumes:
    - ${HOME_FOLDER:-home}:/figtrace
    - ./figtrace.toml:/figtrace/figtrace.toml:ro
    - cache:/home/figtrace/.cache
  depends_on: &prepared
    prepare:
      condition: service_completed_successfully

x-checked: &checked
  interval: 60s
  timeout: 50s
  retries: 3
  start_period: 5m

x-worker: &worker
  <<: *figtrace
  stop_grace_period: 2m # to finish its step; after that, another worker is sent it
  shm_size: 2gb
  healthcheck:
    <<: *checked
    interval: 2m
    test: [CMD-SHELL, 'figtrace doctor | grep -q "queue .*@$$(uname -n)"']

x-with-code: &with-code
  <<: *prepared
  code:
    condition: service_healthy

services:
  postgres:
    image: postgres:15
    restart: unless-stopped
    command: [postgres, -c, max_connections=300]
    environment:
      POSTGRES_USER: figtrace
      POSTGRES_DB: figtrace
      POSTGRES_PASSWORD: *postgres-password
    volumes:
      - postgres:/var/lib/postgresql/data
      - ./databases.sql:/docker-entrypoint-initdb.d/databases.sql:ro
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --port, "5432", --username, figtrace]
      interval: 5s
      retries: 24

  redis:
    image: redis:7.2
    restart: unless-stopped
    user: redis
    command:
      - sh
      - -c
      - exec redis-server --bind 0.0.0.0 --port 6379 --appendonly yes --requirepass "$$REDISCLI_AUTH"
    environment:
      REDISCLI_AUTH: *redis-password
    volumes:
      - redis:/data
    healthcheck:
      test: [CMD-SHELL, redis-cli -h 127.0.0.1 -p 6379 ping | grep -q PONG]
      interval: 5s
      retries: 24

  # Makes the home and the databases' tables, and ends.
  prepare:
    <<: *figtrace
    restart: "no"
    command: [python, -m, orchestration.cluster.prepare]
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy

  # Holds the definitions, and a small process for each run, which sends its steps to the workers.
  code:
    <<: *figtrace
    command: >-
      dagster code-server start --host 0.0.0.0 --port 4000 --startup-timeout 600
      --module-name orchestration.code_location --location-name figtrace
    healthcheck:
      <<: *checked
      test: [CMD, dagster, api, grpc-health-check, --host, 127.0.0.1, --port, "4000"]

  webserver:
    <<: *figtrace
    command: dagster-webserver --host 0.0.0.0 --port 3000 --workspace docker/workspace.yaml
    ports:
      - 127.0.0.1:${UI_PORT:-3000}:3000
    depends_on: *with-code
    healthcheck:
      <<: *checked
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:3000/server_info')"]

  daemon:
    <<: *figtrace
    command: dagster-daemon run --workspace docker/workspace.yaml
    depends_on: *with-code
    healthcheck:
      <<: *checked
      test: [CMD, dagster-daemon, liveness-check]

  worker:
    <<: *worker
    command: figtrace worker --queue cpu
    deploy:
      replicas: ${WORKERS:-2}

  # On the CPU, unless compose.gpu.yaml is added.
  trainer:
    <<: *worker
    command: figtrace worker --queue gpu

  mlflow:
    <<: *figtrace
    command: >-
      mlflow server --host 0.0.0.0 --port 5000 --workers 1 --no-serve-artifacts
      --backend-store-uri postgresql+psycopg2://figtrace@postgres:5432/figtrace_mlflow
      --default-artifact-root /figtrace/mlflow-files
    ports:
      - 127.0.0.1:${MLFLOW_PORT:-5000}:5000
    healthcheck:
      <<: *checked
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:5000/health')"]

volumes:
  home:
  cache:
  postgres:
  redis:
