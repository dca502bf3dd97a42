"""The marks network, which tells connectors, arrowheads, units and modules apart in pixels."""
