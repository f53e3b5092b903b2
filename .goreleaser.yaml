# make dist runs this as a snapshot, which needs no tag and no remote, and publishes nothing.
version: 2
project_name: tickhall

snapshot:
  version_template: "{{ .Env.VERSION }}"

builds:
  - main: ./cmd/tickhall
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: [-s -w]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - id: program
    name_template: "tickhall_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    builds_info: &owned {owner: root, group: root}
    files:
      - {src: LICENSE, info: *owned}
      - {src: build/NOTICES.txt, strip_parent: true, info: *owned}
  # Godot drops an asset's top folder as it installs it, so addons/ is one level down.
  - id: addon
    meta: true
    name_template: "tickhall-addon_{{ .Version }}"
    formats: [zip]
    wrap_in_directory: true
    files:
      - src: godot-client/addons/tickhall
        dst: addons/tickhall

checksum:
  name_template: checksums.txt

changelog:
  disable: true

release:
  disable: true
