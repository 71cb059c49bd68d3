package store

import (
	"testing"

	"libretto/server/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }
