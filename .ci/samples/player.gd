# sample: docs/tutorial-tiles.md gdscript 1
