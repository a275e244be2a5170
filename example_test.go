package ucxgen_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/ucxgen/ucxgen"
	"github.com/ucxgen/ucxgen/config"
)

func Example() {
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	header := `
		struct geo_point { int x, y; };
		int geo_distance(struct geo_point a, struct geo_point b);`
	if err := os.WriteFile(filepath.Join(dir, "geo.h"), []byte(header), 0o666); err != nil {
		log.Fatal(err)
	}

	// config.Load reads the same from a ucxgen.toml.
	result, err := ucxgen.Generate(&config.Config{
		Dir:      dir,
		Targets:  []string{"linux/amd64"},
		Packages: []*config.Package{{Name: "geo", Headers: []string{"geo.h"}, LDFlags: []string{"-lgeo"}}},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, decl := range result.Packages[0].Manifest.Decls {
		fmt.Println(decl.C, "is", decl.Go)
	}

	if _, err := result.Write(); err != nil {
		log.Fatal(err)
	}
	updates, err := result.Check()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("stale after writing:", updates[0].Stale())

	if err := os.RemoveAll(dir); err != nil {
		log.Fatal(err)
	}
	// Unordered output:
	// struct geo_point is Point
	// geo_distance is Distance
	// stale after writing: false
}
