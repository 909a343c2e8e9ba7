package main

import (
	"fmt"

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

A tool is installed into the cache when it is first needed. The cache is
$SURETY_CACHE, else "surety" in your cache folder. Without Node.js, which
Quint runs on, the exit code is 3.`,
		Example: "  surety tools\n  surety tools --json",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return showTools(cmd, asJSON) },
	}
	cmd.PersistentFlags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.AddCommand(&cobra.Command{
		Use:       "install [TOOL]",
		Short:     "Install the pinned tools now, for a machine that will be offline",
		Example:   "  surety tools install",
		ValidArgs: []string{"quint"},
		Args:      cobra.MatchAll(cobra.MaximumNArgs(1), cobra.OnlyValidArgs),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if _, err := pins.Quint(cmd.Context()); err != nil {
				return err
			}
			return showTools(cmd, asJSON)
		},
	})
	return cmd
}

func showTools(cmd *cobra.Command, asJSON bool) error {
	tools, err := pins.Tools()
	if err != nil {
		return err
	}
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
		note := plain.Line(tool.Path)
		if tool.State != pins.Installed {
			note = "installed on first use, or by `surety tools install`"
		}
		fmt.Fprintf(out, "%s %s  %s  %s\n", tool.Name, tool.Version, tool.State, note)
	}
	return noNode
}
