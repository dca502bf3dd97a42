"""What `workspace.yaml` loads. The home is `FIGTRACE_HOME`."""

from figtrace.store.home import home_path
from orchestration.definitions import build_definitions
from orchestration.resources import HomeResource

definitions = build_definitions(HomeResource(path=str(home_path())))
