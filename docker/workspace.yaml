# The webserver and the daemon share one code server, so that the UI can cancel the daemon's runs.
load_from:
  - grpc_server:
      host: code
      port: 4000
      location_name: figtrace
