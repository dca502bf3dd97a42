"""How far annotators agree: section 3.3.3 of SciVSG."""
