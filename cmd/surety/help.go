package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

var completionExamples = map[string]string{
	"bash":       "  source <(surety completion bash)",
	"zsh":        `  surety completion zsh > "${fpath[1]}/_surety"`,
	"fish":       "  surety completion fish > ~/.config/fish/completions/surety.fish",
	"powershell": "  surety completion powershell | Out-String | Invoke-Expression",
}

// addHelpCommands adds Cobra's help and completion now, and not as it runs, so that they get
// examples and our exit codes.
func addHelpCommands(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Example = "  surety help attempts export"
			cmd.Args = func(_ *cobra.Command, args []string) error {
				if _, rest, err := root.Find(args); err != nil || len(rest) > 0 {
					return fmt.Errorf("unknown command %q", strings.Join(args, " "))
				}
				return nil
			}
		case "completion":
			cmd.Example = completionExamples["bash"]
			for _, shell := range cmd.Commands() {
				shell.Example = completionExamples[shell.Name()]
			}
		}
	}
}
