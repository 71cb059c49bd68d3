package cli

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"gopkg.in/yaml.v3"

	"libretto/core/source"
	"libretto/server/internal/wire"
)

// A kubeconfig has the parts of kubectl's file (k8s.io/client-go/tools/clientcmd/api/v1) that say how to reach a cluster.
type kubeconfig struct {
	Current                   string `yaml:"current-context"`
	Clusters, Users, Contexts []kubeEntry

	dir string // from which relative paths start
	err error  // the first failure to read a part
}

type kubeEntry struct {
	Name                   string
	Cluster, User, Context kubeSettings
}

type kubeSettings map[string]any

func (s kubeSettings) text(name string) string {
	text, _ := s[name].(string)
	return text
}

func entryNamed(entries []kubeEntry, name string) kubeEntry {
	for _, entry := range entries {
		if entry.Name == name {
			return entry
		}
	}
	return kubeEntry{}
}

// addCluster lists the API server of FILE[,context=NAME] in an environment, with its CA and its user's credential.
func addCluster(env *wire.Environment, flag string) error {
	file, context, _ := strings.Cut(flag, ",context=")
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	config := kubeconfig{dir: filepath.Dir(file)}
	if yaml.Unmarshal(data, &config) != nil { // its errors may repeat a secret
		return fmt.Errorf("%s is not a kubeconfig", file)
	}
	if err := config.add(env, cmp.Or(context, config.Current)); err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	return nil
}

func (c *kubeconfig) add(env *wire.Environment, name string) error {
	context := entryNamed(c.Contexts, name).Context
	cluster, user := entryNamed(c.Clusters, context.text("cluster")).Cluster, entryNamed(c.Users, context.text("user")).User
	server, err := url.Parse(cluster.text("server"))
	switch {
	case context == nil:
		return fmt.Errorf("it has no context %q; name one with --kubeconfig FILE,context=NAME", name)
	case err != nil || server.Hostname() == "":
		return fmt.Errorf("the cluster of context %q has no server", name)
	case cluster["insecure-skip-tls-verify"] == true:
		return errors.New("it has insecure-skip-tls-verify, but Libretto always checks a server's certificate; give it a certificate-authority")
	}
	for _, setting := range []string{"proxy-url", "tls-server-name", "as"} {
		if cluster.text(setting)+user.text(setting) != "" {
			return fmt.Errorf("it has the setting %q, which Libretto does not support", setting)
		}
	}
	host := wire.HTTPHost{Host: server.Hostname(), CA: c.content(cluster, "certificate-authority")}
	if server.Port() != "" {
		host.Host = net.JoinHostPort(host.Host, server.Port())
	}
	keep := func(kind, secret string) string {
		name := fmt.Sprintf("cluster_%d_%s", len(env.HTTP)+1, kind)
		env.Credentials = append(env.Credentials, wire.Credential{Name: name, Value: secret})
		return name
	}
	if certificate := c.content(user, "client-certificate"); certificate != "" {
		host.Certificate = keep("certificate", certificate+"\n"+c.content(user, "client-key"))
	}
	if token := strings.TrimSpace(cmp.Or(c.content(user, "tokenFile"), user.text("token"))); token != "" {
		host.Credential = keep("token", "Bearer "+token)
	}
	switch {
	case c.err != nil || host.Certificate+host.Credential != "":
	case user["exec"] != nil || user["auth-provider"] != nil:
		return fmt.Errorf("the user of context %q signs in through a program, and Libretto runs no exec plugin; "+
			"make a service account's token, and add a context that has it, as docs/environments.md shows", name)
	default:
		return fmt.Errorf("the user of context %q has neither a client certificate nor a token", name)
	}
	env.HTTP = append(env.HTTP, host)
	return c.err
}

// content gives a setting that is in Base64 as NAME-data, or else in the file NAME.
func (c *kubeconfig) content(settings kubeSettings, name string) string {
	data, err := base64.StdEncoding.DecodeString(settings.text(name + "-data"))
	if file := settings.text(name); err == nil && len(data) == 0 && file != "" {
		if !filepath.IsAbs(file) {
			file = filepath.Join(c.dir, file)
		}
		data, err = os.ReadFile(file)
	}
	if err != nil && c.err == nil {
		c.err = fmt.Errorf("its %s cannot be read: %w", name, err)
	}
	return source.Plain(data)
}
