"""Training, scoring and registering models."""

import os

# torch's threads would spin while they wait, which on a busy machine is many times slower.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
