package config

import "context"

type standInKey struct{}

// StandIn returns a context under which the gate takes its checks from c, and not from a file. It is
// no argument of the gate's, since that would put Config into a library's API.
func StandIn(ctx context.Context, c *Config) context.Context {
	return context.WithValue(ctx, standInKey{}, c)
}

// StandingIn returns the config that [StandIn] was given, or nil.
func StandingIn(ctx context.Context) *Config {
	c, _ := ctx.Value(standInKey{}).(*Config)
	return c
}
