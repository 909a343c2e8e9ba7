package quint

import (
	"context"

	"github.com/surety/surety/internal/shape"
	"github.com/surety/surety/quint/internal/signature"
)

// Shape gives the model's variables, actions and picks with their types, as a driver meets them.
func (m *Model) Shape(ctx context.Context) (shape.Model, error) {
	_, checked, err := m.checked(ctx)
	if err != nil {
		return shape.Model{}, err
	}
	s, err := signature.Read(checked, m.program, m.main, m.config.Init, m.config.Step)
	for _, name := range m.scope.Declared("val") {
		if m.scope.Predicate(name) == nil {
			s.Predicates = append(s.Predicates, name)
		}
	}
	return s, err
}
