// Package page is `surety report`: a run's results and claims as one HTML file that needs no other.
package page

import (
	"fmt"
	"path/filepath"
	"time"

	"github.com/google/renameio/v2"

	"github.com/surety/surety/claims"
	"github.com/surety/surety/claims/internal/view"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/result"
)

// Write puts report.html into the output folder that holds a's traces, and returns its path.
// If against is not nil, the page also says what has changed since that run.
func Write(folder string, c *config.Config, a claims.Assessment, against *result.Run) (string, error) {
	file := filepath.Join(folder, "report.html")
	html, err := view.Render(view.Input{Config: c, Assessment: a, Against: against, Folder: folder, Now: time.Now()})
	if err == nil {
		err = renameio.WriteFile(file, html, 0o644, renameio.WithTempDir(folder))
	}
	if err != nil {
		return "", fmt.Errorf("writing the report: %w", err)
	}
	return file, nil
}
