"""Label Studio's formats: the labelling config, tasks and exports."""
