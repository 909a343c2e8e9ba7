package pins

import (
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/surety/surety/internal/digest"
)

// The only Apalache that Surety runs, and the only JDK on which it runs it.
const (
	ApalacheVersion = "0.62.4"
	ApalacheBuild   = "7954daf"
	JDKVersion      = "21.0.12.1+1"
)

// Platform names this machine in [Release.JDKs].
const Platform = runtime.GOOS + "/" + runtime.GOARCH

const jdkName = "jdk"

// Release is Apalache with the JDKs that may run it.
type Release struct {
	Checker Archive
	// JDKs is keyed by platform.
	JDKs map[string]Archive
}

// Apalache holds the pins. Only tests assign to it: no flag, variable or config key may reach it.
var Apalache = Release{
	Checker: Archive{
		Name: "apalache", Version: ApalacheVersion,
		URL:            "https://github.com/apalache-mc/apalache/releases/download/v0.62.4/apalache-0.62.4.tgz",
		Content:        Content{SHA256: "b781b53bba32fac14ac2e02b0332e1dc2edc64cb7b850c0608d8142cc7aa2ef4"},
		Program:        "apalache-0.62.4/lib/apalache.jar",
		ProgramContent: &Content{SHA256: "e5223915507b65cc5f1638bd037ede60f8a4fc1644aff46355779f9b05df9262", Size: 197_019_382},
	},
	JDKs: map[string]Archive{"linux/amd64": {
		Name: jdkName, Version: JDKVersion,
		URL:     "https://github.com/adoptium/temurin21-binaries/releases/download/jdk-21.0.12.1%2B1/OpenJDK21U-jdk_x64_linux_hotspot_21.0.12.1_1.tar.gz",
		Content: Content{SHA256: "ce79869e1307ed8ee1e2baa86a412b1eb5b75d10a01006d788a6f968bcfaee94", Size: 207_473_347},
		Program: "*/bin/java",
	}},
}

// Unsupported returns nil if a JDK is pinned for this machine, and otherwise says for which one is.
func (r Release) Unsupported() error {
	if _, ok := r.JDKs[Platform]; ok {
		return nil
	}
	return fmt.Errorf("no JDK is pinned for %s: Apalache runs only on %s", Platform, strings.Join(slices.Sorted(maps.Keys(r.JDKs)), ", "))
}

func (r Release) archives() []Archive { return []Archive{r.Checker, r.JDKs[Platform]} }

func (r Release) tools() ([]Tool, error) {
	if r.Unsupported() != nil {
		return []Tool{
			{Name: r.Checker.Name, Version: r.Checker.Version, State: Unsupported},
			{Name: jdkName, Version: JDKVersion, State: Unsupported},
		}, nil
	}
	var tools []Tool
	for _, a := range r.archives() {
		tool, err := a.tool()
		if err != nil {
			return nil, err
		}
		tools = append(tools, tool)
	}
	return tools, nil
}

// Paths returns the installed java and the jar, which it hashes again. It installs nothing.
func (r Release) Paths() (java, jar string, err error) {
	if err := r.Unsupported(); err != nil {
		return "", "", err
	}
	var programs []string
	for _, a := range r.archives() {
		dir, err := a.dir()
		if err != nil {
			return "", "", err
		}
		program, err := a.program(dir)
		if state := stateOf(dir, func(dir string) bool { return err == nil && complete(dir) }); state != Installed {
			return "", "", fmt.Errorf("%s is %s: run `surety tools install apalache`", a, state)
		}
		programs = append(programs, program)
	}
	return programs[1], programs[0], nil
}

// Download installs what the cache lacks from its makers. It calls starting before each download.
func (r Release) Download(ctx context.Context, starting func(Archive)) error {
	if err := r.Unsupported(); err != nil {
		return err
	}
	for _, a := range r.archives() {
		err := a.install(ctx, func() (io.ReadCloser, error) {
			starting(a)
			return a.download(ctx)
		})
		if err != nil {
			return fmt.Errorf("installing %s from %s: %w\nWith copies of the archives, use --from FILE", a, a.URL, err)
		}
	}
	return nil
}

// InstallFrom installs what the cache lacks from files, which it tells apart by their digests. It
// never uses the network, and installs nothing if a file is not pinned or one more is needed.
func (r Release) InstallFrom(ctx context.Context, files []string) error {
	if err := r.Unsupported(); err != nil {
		return err
	}
	given := map[string]string{}
	for _, file := range files {
		a, err := r.identify(file)
		if err != nil {
			return err
		}
		given[a.Name] = file
	}
	for _, a := range r.archives() {
		tool, err := a.tool()
		if err != nil {
			return err
		}
		if tool.State != Installed && given[a.Name] == "" {
			return fmt.Errorf("%s is %s, and --from downloads nothing: add --from with a copy of %s", a, tool.State, a.URL)
		}
	}
	for _, a := range r.archives() {
		if file := given[a.Name]; file != "" {
			if err := a.install(ctx, func() (io.ReadCloser, error) { return os.Open(file) }); err != nil {
				return fmt.Errorf("installing %s from %s: %w", a, file, err)
			}
		}
	}
	return nil
}

func (r Release) identify(file string) (Archive, error) {
	info, err := os.Stat(file)
	if err != nil {
		return Archive{}, err
	}
	if !info.Mode().IsRegular() || info.Size() > maxArchive {
		return Archive{}, fmt.Errorf("%s is not a regular file within the archive limit of %d bytes", file, maxArchive)
	}
	sum, err := digest.File(file)
	if err != nil {
		return Archive{}, err
	}
	var pinned []string
	for _, a := range r.archives() {
		if a.SHA256 == sum {
			return a, nil
		}
		pinned = append(pinned, fmt.Sprintf("%s has %s", a, a.SHA256))
	}
	return Archive{}, fmt.Errorf("%s is not a pinned archive: its SHA-256 is %s, but %s", file, sum, strings.Join(pinned, " and "))
}
