"""Times every feature through each interface: python -m tools.benchmark [PART...]"""
