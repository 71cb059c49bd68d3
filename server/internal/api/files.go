package api

import (
	"bytes"
	"cmp"
	"io"
	"net/http"
	"path"
	"unicode/utf8"

	"libretto/core/csar"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

const (
	maxSaveSize = 128 << 20
	// A tree holds the text of definitions and of other files up to
	// maxInlineSize, until they add up to inlineBudget.
	maxInlineSize = 256 << 10
	inlineBudget  = 64 << 20
)

var revisionParameter = parameter{name: "revision", kind: integer, description: "The revision; by default the newest."}

func (s *Server) fileRoutes() []route {
	return []route{
		{
			method: http.MethodGet, path: "/projects/{id}/tree", id: "getProjectTree", role: designer, summary: "List a project's files, with the text of the small ones",
			query: []parameter{revisionParameter}, endpoint: reply(http.StatusOK, s.getTree),
		},
		{
			method: http.MethodGet, path: "/projects/{id}/file", id: "getProjectFile", role: designer, summary: "Download one file, whole or by Range",
			query:    []parameter{{name: "path", required: true, description: "The file's path."}, revisionParameter},
			endpoint: stream(binaryType, s.getFile),
		},
		{
			method: http.MethodGet, path: "/projects/{id}/csar", id: "getProjectCSAR", role: designer, audit: always, summary: "Download a project as a CSAR, whole or by Range",
			query:    append([]parameter{revisionParameter}, archiveParameters...),
			endpoint: stream(binaryType, s.getCSAR),
		},
		{
			method: http.MethodGet, path: "/projects/{id}/revisions", id: "listRevisions", role: designer, summary: "List a project's history",
			query: pageParameters, endpoint: paged(s.listRevisions),
		},
		{
			method: http.MethodPost, path: "/projects/{id}/revisions", id: "saveProject", role: designer, audit: never, summary: "Save changes on top of the newest revision",
			maxBody: maxSaveSize, endpoint: accept(http.StatusCreated, s.save),
		},
		{
			method: http.MethodPost, path: "/projects/{id}/uploads", id: "uploadFile", role: designer, summary: "Upload a file's content, for a save to name",
			maxBody: s.MaxUpload, endpoint: upload(s.uploadFile),
		},
		{
			method: http.MethodPost, path: "/projects/{id}/archives", id: "uploadArchive", role: designer, summary: "Upload the files of a CSAR, for a save to name",
			query: []parameter{filenameParameter}, maxBody: s.MaxUpload, endpoint: upload(s.uploadArchive),
		},
	}
}

// revision returns the project that the request names, with the number of the revision asked for, and its tree.
func (s *Server) revision(c *call) (wire.Project, *store.Tree, error) {
	project, err := s.project(c)
	if err != nil {
		return project, nil, err
	}
	project.Revision = cmp.Or(c.number("revision"), project.Revision)
	tree, err := s.Store.ProjectTree(c.ctx(), project.ID, project.Revision)
	return project, tree, err
}

func (s *Server) getTree(c *call) (wire.Tree, error) {
	project, tree, err := s.revision(c)
	if err != nil {
		return wire.Tree{}, err
	}
	return s.describeTree(c, project.Revision, tree.Meta, tree.Files)
}

func (s *Server) describeTree(c *call, revision int64, meta csar.Meta, files []csar.File) (wire.Tree, error) {
	tree := wire.Tree{Revision: revision, Entry: meta.Entry, Others: append([]string{}, meta.Others...), Meta: meta.Token(), Files: make([]wire.File, len(files))}
	room := int64(inlineBudget)
	for i, f := range files {
		tree.Files[i] = wire.File{Path: f.Path, Size: f.Size, Digest: f.Digest, Executable: f.Executable}
		isDefinition := (csar.IsDefinition(f.Path) || f.Path == meta.Entry) && f.Size <= csar.MaxDefinitionSize
		if f.Size > room || f.Size > maxInlineSize && !isDefinition {
			continue
		}
		room -= f.Size
		data, err := s.readContent(c, f)
		if err != nil {
			return wire.Tree{}, err
		}
		if utf8.Valid(data) && bytes.IndexByte(data, 0) < 0 {
			tree.Files[i].Text = new(string(data))
		}
	}
	return tree, nil
}

func (s *Server) readContent(c *call, f csar.File) ([]byte, error) {
	content, err := s.Store.OpenContent(c.ctx(), f.Digest)
	if err != nil {
		return nil, err
	}
	defer content.Close()
	data := make([]byte, f.Size)
	_, err = io.ReadFull(content, data)
	return data, err
}

func (s *Server) getFile(c *call) error {
	_, tree, err := s.revision(c)
	if err != nil {
		return err
	}
	f, ok := csar.Find(tree.Files, c.QueryParam("path"))
	if !ok {
		return refuse(http.StatusNotFound, "not-found", "the project has no file %q", c.QueryParam("path"))
	}
	content, err := s.Store.OpenContent(c.ctx(), f.Digest)
	if err != nil {
		return err
	}
	defer content.Close()
	c.attach(path.Base(f.Path))
	c.serveContent(f.Digest, content)
	return nil
}

func (s *Server) listRevisions(c *call, page store.Page) (wire.RevisionList, error) {
	project, err := s.project(c)
	if err != nil {
		return wire.RevisionList{}, err
	}
	return s.Store.Revisions(c.ctx(), project.ID, page)
}

func (s *Server) save(c *call, in wire.Save) (wire.Revision, error) {
	project, err := s.project(c)
	if err != nil {
		return wire.Revision{}, err
	}
	return s.Store.Save(c.ctx(), c.account.User.ID, project, in)
}

func (s *Server) uploadFile(c *call, content io.Reader) (wire.Upload, error) {
	project, err := s.project(c)
	if err != nil {
		return wire.Upload{}, err
	}
	return s.Store.Upload(c.ctx(), project.ID, content)
}

func (s *Server) uploadArchive(c *call, content io.Reader) (wire.Tree, error) {
	project, err := s.project(c)
	if err != nil {
		return wire.Tree{}, err
	}
	draft := s.Store.NewDraft()
	defer draft.Discard()
	if err := draft.Import(content, c.QueryParam("filename"), s.MaxUpload); err != nil {
		return wire.Tree{}, err
	}
	if err := s.Store.UploadAll(c.ctx(), project.ID, draft); err != nil {
		return wire.Tree{}, err
	}
	return s.describeTree(c, 0, draft.Meta, draft.Files())
}
