# demo and test first install the system packages that they lack, if they may.
# "make test INSTALL_PACKAGES=no" only names them. CGO_ENABLED=0 needs none, and leaves the GPU out.
GO ?= go
GOLANGCI_LINT ?= golangci-lint
INSTALL_PACKAGES ?= yes
PLATFORMS := $(foreach os,linux windows darwin,$(os)/amd64 $(os)/arm64)
TAGS := glfw,bvhcheck
PREFIX ?= build/libbvhcheck

# Without the OpenGL headers, Go builds the CPU backend alone.
WITH_GL = CGO_ENABLED=$$(.ci/has-gl)
PACKAGES = INSTALL_PACKAGES=$(INSTALL_PACKAGES) .ci/packages

# Lists the folders that have tests behind a build tag.
tested_with = grep -rlE --include='*_test.go' '^//go:build (.*[^!])?$(1)' . | sed 's|/[^/]*$$||' | sort -u

.PHONY: demo build test test-window test-race test-arm64 generate lint cross library dist check-dist baseline clean

demo: build
	bin/bvhcheck demo

build:
	@$(PACKAGES) gl || true
	$(WITH_GL) $(GO) build -o bin/ ./cmd/bvhcheck

# With BVHCHECK_REQUIRE_GPU set and an empty shader cache, llvmpipe compiles for longer than Go's default timeout.
test:
	@$(PACKAGES) gl shaders || true
	$(WITH_GL) $(GO) test -timeout 45m ./...
	$(call tested_with,bvhcheck) | $(WITH_GL) xargs -r $(GO) test -tags bvhcheck

# These need the X11 headers, and a display or Xvfb.
test-window:
	@$(PACKAGES) gl window || true
	$(call tested_with,glfw) | xargs -r $(if $(DISPLAY),,xvfb-run -a) $(GO) test -tags $(TAGS)

test-race:
	$(GO) test -race ./check -run 'SideBySide|Cancellation'

test-arm64:
	@$(PACKAGES) qemu || true
	CGO_ENABLED=0 GOARCH=arm64 $(GO) build -o build/arm64/ ./cmd/bvhcheck
	CGO_ENABLED=0 $(GO) test ./internal/soundness -count 1 -v -run Peer -peer 'qemu-aarch64 ../../build/arm64/bvhcheck check'

generate:
	$(GO) generate ./...

# Each line sees files that the others do not.
lint:
	$(GO) vet ./...
	$(GO) vet -tags $(TAGS) ./...
	CGO_ENABLED=0 $(GO) vet ./...
	$(GOLANGCI_LINT) run ./...
	$(GOLANGCI_LINT) run --build-tags $(TAGS) ./...
	CGO_ENABLED=0 $(GOLANGCI_LINT) run ./...

cross:
	@set -e; for platform in $(PLATFORMS); do \
		echo "building for $$platform"; \
		CGO_ENABLED=0 GOOS=$${platform%/*} GOARCH=$${platform#*/} $(GO) build ./...; \
	done

# "make library CPU_ONLY=yes" links no OpenGL.
library:
	@[ "$(CPU_ONLY)" = yes ] || $(PACKAGES) gl || true
	GO=$(GO) cmd/libbvhcheck/packaging/build "$(PREFIX)"

dist:
	@$(PACKAGES) gl $(if $(findstring windows,$(PLATFORMS)),windows) || true
	GO=$(GO) .ci/dist $(PLATFORMS)

check-dist: dist
	@$(PACKAGES) cmake $(if $(findstring windows,$(PLATFORMS)),wine) || true
	GO=$(GO) .ci/check-dist

# Records additions to the Go API and the C header. "make baseline BREAK=yes" records removals and changes too.
baseline:
	$(GO) test ./internal/baseline -run TestPromisesAreKept -record $(if $(filter yes,$(BREAK)),-break)

clean:
	rm -rf bin build dist
