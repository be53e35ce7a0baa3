"""The lobby, poker room and tournament hall of each floor: sets dressed in SVG, lit and photographed."""
