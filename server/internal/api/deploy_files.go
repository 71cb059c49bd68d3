package api

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"path"
	"time"

	"libretto/server/internal/engine"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

var errNoWorkspace = refuse(http.StatusNotFound, "not-found", "the deployment has no files")

// workspace opens that of the deployment which the path names. The caller must close it.
func (s *Server) workspace(c *call) (engine.WorkspaceReader, store.Deployment, error) {
	d, err := s.deployment(c)
	if err != nil {
		return nil, d, err
	}
	workspace, err := s.Engine.Workspace(c.ctx(), d.ID)
	if errors.Is(err, fs.ErrNotExist) {
		err = errNoWorkspace
	}
	return workspace, d, err
}

func (s *Server) listWorkspace(c *call, page store.Page) (wire.WorkspaceFileList, error) {
	list := wire.WorkspaceFileList{Items: []wire.WorkspaceFile{}}
	workspace, _, err := s.workspace(c)
	if errors.Is(err, errNoWorkspace) {
		return list, nil
	} else if err != nil {
		return list, err
	}
	defer workspace.Close()
	files, err := workspace.Files()
	for _, f := range files {
		list.Items = append(list.Items, wire.WorkspaceFile{Path: f.Path, Size: f.Size})
	}
	list.Items, list.Next = pageOf(list.Items, page, func(f wire.WorkspaceFile) string { return f.Path })
	return list, err
}

func (s *Server) getWorkspaceFile(c *call) error {
	workspace, _, err := s.workspace(c)
	if err != nil {
		return err
	}
	defer workspace.Close()
	name := c.QueryParam("path")
	file, _, err := workspace.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return refuse(http.StatusNotFound, "not-found", "the workspace has no file %q", name)
	} else if err != nil {
		return err
	}
	defer file.Close()
	c.attach(path.Base(name))
	http.ServeContent(c.Response(), c.Request(), "", time.Time{}, file)
	return nil
}

// getWorkspace sends the files in a folder that is named after the deployment.
func (s *Server) getWorkspace(c *call) error {
	workspace, d, err := s.workspace(c)
	if err != nil {
		return err
	}
	defer workspace.Close()
	files, err := workspace.Files()
	if err != nil {
		return err
	}
	c.attach(d.Name + ".tar.gz")
	compressed := gzip.NewWriter(c.Response())
	archive := tar.NewWriter(compressed)
	for _, f := range files {
		if err := addToArchive(archive, workspace, d.Name, f.Path); err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), compressed.Close())
}

func addToArchive(archive *tar.Writer, workspace engine.WorkspaceReader, folder, name string) error {
	file, info, err := workspace.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	header := &tar.Header{Name: folder + "/" + name, Size: info.Size, Mode: int64(info.Mode), ModTime: time.Unix(0, info.Modified).Truncate(time.Second)}
	if err := archive.WriteHeader(header); err != nil {
		return err
	}
	_, err = io.CopyN(archive, file, info.Size) // a service's log may have grown since
	return err
}
