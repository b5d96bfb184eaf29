package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"path"
	"time"
)

// pack makes the kind of archive that users of the system expect.
func pack(files fs.FS, system string) (archive []byte, extension string, err error) {
	var out bytes.Buffer
	if system == "windows" {
		writer := zip.NewWriter(&out)
		err = errors.Join(writer.AddFS(files), writer.Close())
		return out.Bytes(), ".zip", err
	}
	compressor := gzip.NewWriter(&out)
	writer := tar.NewWriter(compressor)
	err = errors.Join(addToTar(writer, files), writer.Close(), compressor.Close())
	return out.Bytes(), ".tar.gz", err
}

// addToTar sets modes itself and names no owner, so the archive does not depend
// on who built it, or on which system.
func addToTar(writer *tar.Writer, files fs.FS) error {
	now := time.Now()
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		header := &tar.Header{Name: name, Size: int64(len(data)), Mode: 0o644, ModTime: now}
		if path.Base(name) == "specjudge" {
			header.Mode = 0o755
		}
		if err := writer.WriteHeader(header); err != nil {
			return err
		}
		_, err = writer.Write(data)
		return err
	})
}
