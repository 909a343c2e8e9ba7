package plan

import (
	"slices"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/result"
)

// WantsOwnApalache reports whether the selection takes in Apalache's checks of the invariants that
// the model declares in its own file, which no plan can name.
func WantsOwnApalache(m config.Model, profile string, selection result.Selection) bool {
	return m.UsesApalache(profile) && len(selection.Claims) == 0 &&
		(len(selection.Models) == 0 || slices.Contains(selection.Models, m.Name)) &&
		(len(selection.Only) == 0 || slices.Contains(selection.Only, string(result.KindApalache)))
}
