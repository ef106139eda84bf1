# demo and test first install the system packages that they lack, if they may.
# "make test INSTALL_PACKAGES=no" only names them. CGO_ENABLED=0 needs none, and leaves the GPU out.
GO ?= go
GOLANGCI_LINT ?= golangci-lint
INSTALL_PACKAGES ?= yes
PLATFORMS := $(foreach os,linux windows darwin,$(os)/amd64 $(os)/arm64)
TAGS := glfw,bvhcheck

# Without the OpenGL headers, Go builds the CPU backend alone.
WITH_GL = CGO_ENABLED=$$(.ci/has-gl)
PACKAGES = INSTALL_PACKAGES=$(INSTALL_PACKAGES) .ci/packages

.PHONY: demo build test generate lint cross clean

demo: build
	bin/bvhcheck demo

build:
	@$(PACKAGES) gl || true
	$(WITH_GL) $(GO) build -o bin/ ./cmd/bvhcheck

test:
	@$(PACKAGES) gl shaders || true
	$(WITH_GL) $(GO) test ./...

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

clean:
	rm -rf bin dist
