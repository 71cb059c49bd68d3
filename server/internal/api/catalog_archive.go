package api

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"reflect"

	"libretto/core/csar"
	"libretto/core/form"
	"libretto/core/value"
	"libretto/server/internal/blob"
	"libretto/server/internal/wire"
)

func archiveName(service string, version int64) string { return fmt.Sprintf("%s %d", service, version) }

func (s *Server) getServiceCSAR(c *call) error {
	service, version, err := s.version(c, c.number("version"))
	if err != nil {
		return err
	}
	tree, err := s.Store.Tree(c.ctx(), version.Tree)
	if err != nil {
		return err
	}
	return s.serveCSAR(c, archiveName(service.Name, version.Number), tree)
}

// packServiceCSAR takes the inputs in a body, since an address is written to logs.
func (s *Server) packServiceCSAR() endpoint {
	e := stream(binaryType, func(c *call) error {
		var in wire.ArchiveRequest
		if err := decode(c.Request().Body, &in); err != nil {
			return err
		}
		service, version, err := s.version(c, in.Version)
		if err != nil {
			return err
		}
		c.subject = service.Name
		design, err := s.Engine.CheckTree(c.ctx(), version.Tree)
		if err != nil {
			return err
		}
		values := map[string]value.Value{}
		for name, text := range in.InputTexts {
			if !design.Service.Inputs.Has(name) {
				return invalid("there is no input %q", name)
			} else if values[name], err = design.Service.ReadInput(name, text); err != nil {
				return invalid("input %q cannot be read", name)
			}
		}
		return s.serveWithInputs(c, archiveName(service.Name, version.Number), version.Tree, form.Save(design.Service, values, false))
	})
	e.request = body{jsonType, reflect.TypeFor[wire.ArchiveRequest]()}
	return e
}

func (s *Server) getDeploymentCSAR(c *call) error {
	d, origin, err := s.order(c)
	if err != nil {
		return err
	} else if origin == nil {
		return refuse(http.StatusConflict, "conflict", "the deployment is not from the catalog; download its project instead")
	}
	tree, given, err := s.Engine.GivenInputs(c.ctx(), d)
	if err != nil {
		return err
	}
	design, err := s.Engine.CheckTree(c.ctx(), tree)
	if err != nil {
		return err
	}
	return s.serveWithInputs(c, d.Name, tree, form.Save(design.Service, given, false))
}

// serveWithInputs answers with the CSAR of a tree that also holds a file for --inputs.
func (s *Server) serveWithInputs(c *call, name, treeID string, inputs []byte) error {
	tree, err := s.Store.Tree(c.ctx(), treeID)
	if err != nil {
		return err
	}
	stored := s.Store.Package(c.ctx(), tree)
	added := csar.File{Path: "inputs.yaml", Size: int64(len(inputs)), Digest: blob.Digest(inputs)}
	for n := 2; stored.Exists(added.Path); n++ {
		added.Path = fmt.Sprintf("inputs-%d.yaml", n)
	}
	whole := csar.Package{Meta: stored.Meta, Files: append([]csar.File{added}, stored.Files...), Open: func(f csar.File) (io.ReadCloser, error) {
		if f.Path == added.Path {
			return io.NopCloser(bytes.NewReader(inputs)), nil
		}
		return stored.Open(f)
	}}
	csar.Sort(whole.Files)
	sealed, err := whole.Seal(csar.SealOptions{})
	if err != nil {
		return invalid("the service cannot be packed: %v", err)
	}
	c.attach(name + "." + string(csar.TarGzip))
	return sealed.Write(c.Response(), csar.TarGzip)
}
