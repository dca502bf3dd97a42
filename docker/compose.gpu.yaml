# Trains on the host's NVIDIA GPUs: docker compose -f compose.yaml -f compose.gpu.yaml up
services:
  trainer:
    build:
      args:
        DEVICE: gpu
    deploy:
      resources:
        reservations:
          devices:
            - driver: nvidia
              count: all
              capabilities: [gpu]
