package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/surety/surety/internal/pins"
	"github.com/surety/surety/internal/plain"
)

func init() { register(newToolsCommand) }

func newToolsCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "tools",
		Short: "Show the pinned tools, and whether they are installed",
		Long: `Show the pinned tools, and whether they are installed.

Quint is installed into the cache when it is first needed, and Apalache with
its JDK only on request. The cache is $SURETY_CACHE, else "surety" in your
cache folder. Lean is the one on PATH, and is never installed.
Without Node.js, which Quint runs on, the exit code is 3.`,
		Example: "  surety tools\n  surety tools --json",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return showTools(cmd, asJSON) },
	}
	cmd.PersistentFlags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.AddCommand(newInstallCommand(&asJSON))
	return cmd
}

func newInstallCommand(asJSON *bool) *cobra.Command {
	var from []string
	cmd := &cobra.Command{
		Use:   "install [quint|apalache]",
		Short: "Install a pinned tool now",
		Long: `Install a pinned tool now; by default, Quint.

Apalache comes with its own JDK. The two archives are admitted only at their
pinned digests. With --from nothing is downloaded.`,
		Example: `  surety tools install
  surety tools install apalache
  surety tools install apalache --from apalache.tgz --from jdk.tar.gz`,
		ValidArgs: []string{"quint", "apalache"},
		Args:      cobra.MatchAll(cobra.MaximumNArgs(1), cobra.OnlyValidArgs),
		RunE: func(cmd *cobra.Command, args []string) error {
			var err error
			switch apalache, offline := slices.Contains(args, "apalache"), cmd.Flags().Changed("from"); {
			case apalache && offline:
				err = pins.Apalache.InstallFrom(cmd.Context(), from)
			case apalache:
				err = pins.Apalache.Download(cmd.Context(), func(a pins.Archive) {
					fmt.Fprintf(cmd.ErrOrStderr(), "downloading %s from %s\n", a, a.URL)
				})
			case offline:
				err = usageError(errors.New("--from is only for `surety tools install apalache`"))
			default:
				_, err = pins.Quint(cmd.Context())
			}
			if err != nil {
				return err
			}
			// Installing Apalache needs no Node.
			if err := showTools(cmd, *asJSON); !errors.Is(err, pins.ErrNoNode) {
				return err
			}
			return nil
		},
	}
	cmd.Flags().StringArrayVar(&from, "from", nil, "take Apalache's or the JDK's archive from `FILE`; repeat it for both")
	return cmd
}

func showTools(cmd *cobra.Command, asJSON bool) error {
	tools, err := pins.Tools()
	if err != nil {
		return err
	}
	lean, noLean := pins.Lean(cmd.Context())
	tools = append(tools, lean)
	node, noNode := pins.Node()
	out := cmd.OutOrStdout()
	if asJSON {
		err := printJSON(out, struct {
			Tools []pins.Tool `json:"tools"`
			Node  string      `json:"node"`
		}{tools, node})
		if err != nil {
			return err
		}
		return noNode
	}
	for _, tool := range tools {
		fmt.Fprintf(out, "%s %s  %s  %s\n", tool.Name, tool.Version, tool.State, toolNote(tool, noLean))
	}
	return noNode
}

func toolNote(tool pins.Tool, noLean error) string {
	switch {
	case tool.State == pins.Installed:
		return plain.Line(tool.Path)
	case tool.State == pins.Unsupported:
		return pins.Apalache.Unsupported().Error()
	case tool.Name == "lean":
		return "optional; " + plain.Line(noLean.Error())
	case tool.Name == "quint":
		return "installed on first use, or by `surety tools install`"
	}
	return "optional; get it with `surety tools install apalache`"
}
