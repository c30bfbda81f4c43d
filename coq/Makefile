# Written by armbound. `make` has Coq check every .v file in this folder.
# It needs Debian's coq, libcoq-interval and libcoq-coquelicot.

COQC ?= coqc
sources := $(wildcard *.v)

all: $(sources:.v=.vo)

%.vo: %.v
	$(COQC) $<

clean:
	rm -f $(foreach name,$(sources:.v=),$(name).vo $(name).vok $(name).vos $(name).glob .$(name).aux)

.PHONY: all clean

# A file comes after those of the library that it requires.
required = $(shell sed -n '/^Require Import Armbound/{s/^Require Import//;s/\..*//;p;}' $(1))
$(foreach file,$(sources),$(eval $(file)o: $(addsuffix .vo,$(call required,$(file)))))
