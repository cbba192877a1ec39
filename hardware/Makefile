# Draws the pictures and the printable parts. Needs OpenSCAD and Graphviz, and xvfb-run where there is no screen.
VENV ?= build/venv
OPENSCAD ?= openscad
SCREEN := $(if $(DISPLAY),,$(if $(shell command -v xvfb-run),xvfb-run -a))

DIAGRAMS := $(patsubst wiring/%.yml,pictures/%.png,$(wildcard wiring/*.yml))
VIEWS := $(patsubst %,pictures/%.png,button-box.open button-box.underside camera-stand.assembled)
TEMPLATE := pictures/button-box.template.svg
BOARDS := pictures/board.pi.svg pictures/board.pico.svg
PARTS := $(patsubst %,build/%.stl,button-box.lid button-box.base camera-stand.foot camera-stand.arm)

# A view or a part is named MODEL.PART, and comes from printed/MODEL.scad.
SCAD = $(OPENSCAD) --hardwarnings -D 'part="$(subst .,,$(suffix $*))"'
ANGLE.open := --camera=0,0,0,32,0,14,0
ANGLE.underside := --camera=0,0,0,0,0,0,0
ANGLE.assembled := --camera=0,0,0,72,0,62,0

.PHONY: pictures stl
.DELETE_ON_ERROR:
.SECONDEXPANSION:

pictures: $(DIAGRAMS) $(VIEWS) $(TEMPLATE) $(BOARDS)

stl: $(PARTS)

$(DIAGRAMS): pictures/%.png: wiring/%.yml finish.py | build $(VENV)/bin/wireviz
	$(VENV)/bin/wireviz --format p --output-dir build $<
	$(VENV)/bin/python finish.py $< build/$*.png $@

$(VIEWS): pictures/%.png: printed/$$(basename $$*).scad finish.py | build $(VENV)/bin/wireviz
	$(SCREEN) $(SCAD) $(ANGLE$(suffix $*)) --projection=ortho --viewall --autocenter --colorscheme=Tomorrow \
		--imgsize=2400,2400 -o build/$*.png $<
	$(VENV)/bin/python finish.py --halve $< build/$*.png $@

$(TEMPLATE): pictures/%.svg: printed/button-box.scad finish.py | build $(VENV)/bin/wireviz
	$(SCAD) -o build/$*.svg $<
	$(VENV)/bin/python finish.py $< build/$*.svg $@

$(BOARDS): boards.py $(wildcard wiring/*.yml) | $(VENV)/bin/wireviz
	$(VENV)/bin/python boards.py $@

$(PARTS): build/%.stl: printed/$$(basename $$*).scad | build
	$(SCAD) -o $@ $<

$(VENV)/bin/wireviz:
	python3 -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --disable-pip-version-check 'wireviz~=0.4.1'

build:
	mkdir -p $@
