# Needs Go, a C compiler and Node. "make help" lists the targets.

PREFIX ?= /usr/local
LISTEN ?= 127.0.0.1:8080
# Some shells pass the ~ of PREFIX=~/.local on as it is.
INSTALLED = $(DESTDIR)$(patsubst ~/%,$(HOME)/%,$(PREFIX))

GOLANGCI_LINT_VERSION := v2.15.0
GOLANGCI_LINT := bin/tools/golangci-lint-$(GOLANGCI_LINT_VERSION)

INFRASTRUCTURE_PACKAGES := opentofu=1.11 etcd kubernetes-server=1.34 kubernetes-client=1.34 rclone
# Named after the list, so that a change to that makes it anew.
INFRASTRUCTURE := bin/tools/infrastructure-$(firstword $(shell echo '$(INFRASTRUCTURE_PACKAGES)' | cksum))
EXAMPLES := $(patsubst %/.,%,$(wildcard examples/*/.))
MERMAID := e2e/export/mermaid/node_modules/.package-lock.json
GO_BUILD = go build -trimpath -ldflags='-s -w $(1)'
VERSION = $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
RELEASE = libretto-$(VERSION)-$(shell go env GOOS)-$(shell go env GOARCH)

# Inlining doubles the speed of checking in the browser, and costs a fifth of the
# download. These packages, in which a keystroke spends little time, do without.
NOT_INLINED := $(addprefix libretto/core/,assist catalog csar diag edit explore form heat load plan studio) \
	gopkg.in/yaml.v3 golang.org/x/text/... archive/... compress/... github.com/klauspost/... crypto/... encoding/... net/... regexp/... fmt math/big os reflect time

# No test may reach the server, the database or the key that its user works with.
GO_TEST := env $(foreach name,CONFIG DATA DATABASE STORAGE SERVER SERVER_NAME TOKEN SECRET_KEY SECRET_KEY_FILE,-u LIBRETTO_$(name)) go test

NODE_MODULES := web/node_modules/.package-lock.json
WEB_APP := web/dist/app/index.html
SITE := bin/site/index.html
# With the folders, so that deleting a file counts as a change.
WEB_SOURCES := $(shell find web/src web/public) $(wildcard web/*.html web/*.json web/*.ts)

.DEFAULT_GOAL := build
.DELETE_ON_ERROR:
.PHONY: help run build compilers plugins test programs test-infrastructure lint bench install dist clean

help:
	@sed -n 's/^\([a-z-]*\):.*## /\1:/p' Makefile | awk -F: '{ printf "make %-19s %s\n", $$1, $$2 }'

run: build ## Build, start the studio and print the address that signs you in
	@bin/libretto serve --listen $(LISTEN)

build: $(WEB_APP) plugins ## Write bin/libretto, with everything inside it, and bin/core.wasm
	CGO_ENABLED=1 $(call GO_BUILD,-X libretto/server/internal/cli.version=$(VERSION)) -tags sqlite_omit_load_extension -o bin/libretto ./server/cmd/libretto

compilers:
	@.ci/compilers

plugins: compilers
	go generate ./plugins

# Go knows best what is out of date, so it is always asked. It touches its
# output even when it builds nothing, so the web app depends on a copy.
bin/core.wasm: compilers
	GOOS=js GOARCH=wasm $(GO_BUILD) $(foreach package,$(NOT_INLINED),-gcflags=$(package)=-l) -buildvcs=false -o bin/tools/core.wasm ./wasm
	@cmp -s bin/tools/core.wasm $@ || cp bin/tools/core.wasm $@

$(NODE_MODULES): web/package-lock.json | compilers
	npm --prefix web ci --include=dev --no-audit --no-fund

$(WEB_APP): bin/core.wasm $(NODE_MODULES) $(WEB_SOURCES)
	npm --prefix web run build

$(SITE): bin/core.wasm $(NODE_MODULES) $(WEB_SOURCES) $(shell find examples)
	npm --prefix web run build -- --mode site

# The seed makes property tests repeatable. A plain "go test" tries other cases.
test: programs build $(SITE) ## Run all the tests, those in the browser included
	npm --prefix web test
	RAPID_SEED=1 RAPID_NOFAILFILE=true $(GO_TEST) -count=1 -timeout 15m ./...

programs:
	@.ci/programs

test-infrastructure: programs build $(INFRASTRUCTURE) $(MERMAID) ## Test against OpenTofu, a Kubernetes API server, S3 and Mermaid; needs micromamba
	PATH="$(abspath $(INFRASTRUCTURE))/bin:$$PATH" $(GO_TEST) -count=1 -tags infrastructure -run 'Module|Kubernetes|Platforms|S3' ./e2e/handlers ./e2e/export ./e2e/cluster

$(MERMAID): e2e/export/mermaid/package-lock.json
	npm --prefix e2e/export/mermaid ci --include=dev --no-audit --no-fund

$(INFRASTRUCTURE):
	rm -rf bin/tools/infrastructure*
	micromamba create -y -q -p "$(abspath $@)" -c conda-forge $(INFRASTRUCTURE_PACKAGES) || { rm -rf $@; exit 1; }

lint: $(GOLANGCI_LINT) $(NODE_MODULES) ## Run the linters and the type checker
	$(GOLANGCI_LINT) run ./...
	GOOS=js GOARCH=wasm $(GOLANGCI_LINT) run ./wasm/...
	GOOS=wasip1 GOARCH=wasm $(GOLANGCI_LINT) run ./plugins/...
	npm --prefix web run lint

$(GOLANGCI_LINT):
	GOBIN="$(abspath $(@D))" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)
	mv $(@D)/golangci-lint $@

bench: build ## Run the benchmarks
	$(GO_TEST) -p 1 -run '^$$' -bench . -benchmem ./...

install: build ## Copy the binary to PREFIX/bin, and the examples and shell completion to PREFIX/share
	mkdir -p "$(INSTALLED)/bin" $(foreach dir,libretto/examples bash-completion/completions zsh/site-functions fish/vendor_completions.d,"$(INSTALLED)/share/$(dir)")
	install -m 755 bin/libretto "$(INSTALLED)/bin/libretto"
	cp -R $(EXAMPLES) "$(INSTALLED)/share/libretto/examples"
	bin/libretto completion bash >"$(INSTALLED)/share/bash-completion/completions/libretto"
	bin/libretto completion zsh >"$(INSTALLED)/share/zsh/site-functions/_libretto"
	bin/libretto completion fish >"$(INSTALLED)/share/fish/vendor_completions.d/libretto.fish"

# The release is laid out like the checkout, so that the README's commands work in it.
dist: ## Write dist/libretto-VERSION-OS-ARCH.tar.gz, and the static studio as dist/studio-site.tar.gz
	rm -rf dist $(WEB_APP)
	BROTLI_QUALITY=11 $(MAKE) build $(SITE)
	mkdir -p dist/$(RELEASE)/bin dist/$(RELEASE)/examples
	cp bin/libretto dist/$(RELEASE)/bin
	cp -R $(EXAMPLES) dist/$(RELEASE)/examples
	cp -R LICENSE *.md docs dist/$(RELEASE)
	.ci/licenses >dist/$(RELEASE)/THIRD-PARTY-LICENSES
	cp dist/$(RELEASE)/*LICENSE* $(dir $(SITE))
	tar -C dist -czf dist/$(RELEASE).tar.gz $(RELEASE)
	rm -r dist/$(RELEASE)
	tar -C $(dir $(SITE)) -czf dist/studio-site.tar.gz .

clean: ## Remove what was built
	rm -rf bin dist web/dist/app plugins/*/plugin.wasm plugins/*/plugin.gz
