package api

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"

	"libretto/core/source"
	"libretto/core/syntax"
	"libretto/examples"
	"libretto/server/internal/sources"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

func (s *Server) exampleRoutes() []route {
	return []route{{
		method: http.MethodGet, path: "/examples", id: "listExamples", role: designer, summary: "List the examples from which a project can start",
		endpoint: reply(http.StatusOK, listExamples),
	}}
}

func openExample(ctx context.Context, name string) (*sources.Source, error) {
	if !slices.Contains(examples.Names(), name) {
		return nil, invalid("there is no example %q; there are: %s", name, strings.Join(examples.Names(), ", "))
	}
	files, err := examples.Files(name)
	if err != nil {
		return nil, err
	}
	return sources.OpenFS(ctx, files)
}

func copyExample(ctx context.Context, draft *store.Draft, name string) error {
	src, err := openExample(ctx, name)
	if err != nil {
		return err
	}
	paths, err := src.Files()
	if err != nil {
		return err
	}
	return src.Keep(draft, paths)
}

func listExamples(c *call) (wire.ExampleList, error) {
	list := wire.ExampleList{Items: []wire.Example{}}
	for _, name := range examples.Names() {
		src, err := openExample(c.ctx(), name)
		if err != nil {
			return list, err
		}
		data, err := src.Read(src.Entry)
		if err != nil {
			return list, err
		}
		root, _ := syntax.Parse(source.NewFile(src.Entry, data))
		list.Items = append(list.Items, wire.Example{
			Name:        name,
			Title:       cmp.Or(textOf(root.Get("metadata").Get("template_name")), name),
			Description: textOf(root.Get("description")),
		})
	}
	return list, nil
}

func textOf(n *syntax.Node) string {
	if n == nil {
		return ""
	}
	return strings.TrimSpace(n.Text)
}
