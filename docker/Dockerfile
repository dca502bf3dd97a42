# From the repository's root: docker build -f docker/Dockerfile [--build-arg DEVICE=gpu] .
ARG DEVICE=cpu

FROM python:3.11-slim-bookworm AS base
# The fonts are for Chinese papers that embed none, and for Chinese flowcharts.
RUN apt-get update \
    && apt-get install -y --no-install-recommends fonts-noto-cjk \
    && rm -rf /var/lib/apt/lists/* \
    && pip install --no-cache-dir uv \
    && uv venv /opt/venv
ENV VIRTUAL_ENV=/opt/venv PATH=/opt/venv/bin:$PATH UV_NO_CACHE=1 UV_COMPILE_BYTECODE=1
WORKDIR /opt/figtrace
COPY pyproject.toml requirements.txt ./

FROM base AS cpu
RUN uv pip install --requirement pyproject.toml --all-extras --constraint requirements.txt \
    --torch-backend cpu

# torch's usual wheels carry CUDA, so the host needs only its driver.
FROM base AS gpu
RUN uv pip install --requirement pyproject.toml --all-extras --constraint requirements.txt

FROM ${DEVICE}
COPY . .
# The owner of the home. Give your own id where the home is a folder of the host.
ARG USER_ID=1000
RUN uv pip install --no-deps --editable . \
    && python -m compileall -q src assets ops orchestration \
    && useradd --uid "$USER_ID" --create-home figtrace \
    && install -d -o figtrace -g figtrace /figtrace /home/figtrace/.cache
ENV FIGTRACE_HOME=/figtrace PYTHONUNBUFFERED=1
USER figtrace
CMD ["figtrace", "doctor"]
