package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surety/surety/gate"
	"github.com/surety/surety/internal/plain"
)

// signedFlags are those of the form of verify that judges a signed verdict.
type signedFlags struct{ verdict, signers, commit string }

func (f *signedFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.verdict, "verdict", "", "the `FILE` that 'surety ready --sign' wrote")
	cmd.Flags().StringVar(&f.signers, "signers", "", "the `FILE` of the ssh public keys that may sign it, one a line")
	cmd.Flags().StringVar(&f.commit, "expected-sha", "", "the full `SHA` of the commit that it must be about")
	cmd.MarkFlagsRequiredTogether("verdict", "signers", "expected-sha")
	cmd.MarkFlagsMutuallyExclusive("verdict", "manifest")
	cmd.MarkFlagsMutuallyExclusive("verdict", "evidence")
}

func (f *signedFlags) verify(out io.Writer, asJSON bool) error {
	if f.verdict == "" || f.signers == "" {
		return usageError(errors.New("--verdict and --signers each take a path"))
	}
	v, err := gate.VerifyVerdict(f.verdict, f.signers, f.commit)
	if err != nil {
		return gateError(err)
	}
	if !asJSON {
		printSignedVerdict(out, v)
	} else if err := printJSON(out, v); err != nil {
		return err
	}
	return exitFor(v.Outcome, "verified", "rejected")
}

func printSignedVerdict(w io.Writer, v gate.SignedVerdict) {
	line := func(text string) { fmt.Fprintln(w, plain.Line(text)) }
	if s := v.Statement; s != nil {
		line(joinSome("; ", s.Result+" for "+s.Config+" in commit "+s.Commit, strings.Join(s.Reasons, ", ")))
		line("signed by " + joinSome(" ", s.Key, s.Signer))
		if s.PolicyFrom == "" {
			line("made without --policy-from, by the commit's own rules")
		} else {
			line("made with --policy-from " + s.PolicyFrom)
		}
		for _, check := range s.Checks {
			waiver := ""
			if check.WaiverAuthor != "" {
				waiver = "by " + check.WaiverAuthor + ": " + check.WaiverReason
			}
			line(fmt.Sprintf("%-8s %s", check.Outcome, joinSome("; ", check.Label, strings.Join(check.Reasons, ", "), waiver)))
		}
		line("")
	}
	line(joinSome(": ", v.Outcome, strings.Join(v.Reasons, ", "), v.Message))
}
