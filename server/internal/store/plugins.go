package store

import (
	"context"

	"libretto/plugins/abi"
)

// Plugin is an installed plugin, without its code.
type Plugin struct {
	Digest   string
	Manifest abi.Manifest
}

// Plugins returns the installed plugins, ordered by name.
func (s *Store) Plugins(ctx context.Context) ([]Plugin, error) {
	return collect(ctx, s.read, func(p *Plugin) []any { return []any{&p.Digest, document{&p.Manifest}} },
		`SELECT digest, manifest FROM plugins ORDER BY name`)
}

// PluginCode returns the code of the installed plugin that has a digest.
func (s *Store) PluginCode(ctx context.Context, digest string) (code []byte, err error) {
	err = s.read.row(ctx, `SELECT code FROM plugins WHERE digest = $1`, digest).Scan(&code)
	return code, notFound(err, "its code")
}

// SavePlugin adds a plugin, or replaces that of its name.
func (s *Store) SavePlugin(ctx context.Context, p Plugin, code []byte) error {
	return s.write(ctx, func(tx conn) error {
		return tx.exec(ctx, `INSERT INTO plugins (name, digest, manifest, code) VALUES ($1, $2, $3, $4)
			ON CONFLICT (name) DO UPDATE SET digest = excluded.digest, manifest = excluded.manifest, code = excluded.code`,
			p.Manifest.Name, p.Digest, document{p.Manifest}, code)
	})
}

// DeletePlugin removes an installed plugin.
func (s *Store) DeletePlugin(ctx context.Context, name string) error {
	return s.write(ctx, func(tx conn) error { return tx.deleteNamed(ctx, "plugins", "an installed plugin", name) })
}
