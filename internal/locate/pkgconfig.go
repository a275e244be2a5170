package locate

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/ucxgen/ucxgen/cdecl"
)

var (
	pcLine         = regexp.MustCompile(`^\s*([\w.]+)\s*([=:])\s*(.*?)\s*$`)
	pcVariable     = regexp.MustCompile(`\$\{[\w.]+\}`)
	pcVersionBound = regexp.MustCompile(`[<>!=]+\s*[^\s,]+`)
)

// pkgConfig does what `pkg-config --cflags` does, by reading the .pc files.
type pkgConfig struct {
	dirs    []string
	visited []string
	flags   []string
	missing []string
}

// PkgConfigDirs returns the folders that hold .pc files. They are this
// machine's whatever the target, as they are for the go command's pkg-config.
func PkgConfigDirs() []string {
	dirs := filepath.SplitList(os.Getenv("PKG_CONFIG_PATH"))
	if libdir, ok := os.LookupEnv("PKG_CONFIG_LIBDIR"); ok {
		return append(dirs, filepath.SplitList(libdir)...)
	}
	host := cdecl.Target("linux/" + runtime.GOARCH)
	for _, prefix := range []string{"/usr/local", "/usr"} {
		for _, lib := range []string{"lib/" + host.Triplet(), "lib64", "lib", "share"} {
			dirs = append(dirs, prefix+"/"+lib+"/pkgconfig")
		}
	}
	return dirs
}

// add gathers the flags of a package and of those that it requires.
func (p *pkgConfig) add(name string) error {
	// The go command passes options such as --static along with the names.
	if strings.HasPrefix(name, "-") || slices.Contains(p.visited, name) {
		return nil
	}
	p.visited = append(p.visited, name)
	for _, dir := range p.dirs {
		if err := p.addFile(filepath.Join(dir, name+".pc")); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	p.missing = append(p.missing, name)
	return nil
}

func (p *pkgConfig) addFile(file string) error {
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	fields := pcFields(string(text), filepath.Dir(file))
	flags, err := SplitShell(fields["cflags"])
	if err != nil {
		return fmt.Errorf("%s: Cflags: %w", file, err)
	}
	for _, flag := range flags {
		if dir, ok := strings.CutPrefix(flag, "-I/"); ok {
			flag = "-I" + filepath.Join(os.Getenv("PKG_CONFIG_SYSROOT_DIR"), "/", dir)
		}
		// Like pkg-config, leave the system's folder in its place, which is last.
		if flag != "-I/usr/include" {
			p.flags = append(p.flags, flag)
		}
	}

	requires := pcVersionBound.ReplaceAllString(fields["requires"]+" "+fields["requires.private"], "")
	for name := range strings.FieldsSeq(strings.ReplaceAll(requires, ",", " ")) {
		if err := p.add(name); err != nil {
			return err
		}
	}
	return nil
}

// pcFields returns a .pc file's fields by their names in lower case, with
// variables expanded.
func pcFields(text, dir string) map[string]string {
	fields := map[string]string{}
	variables := map[string]string{"${pcfiledir}": strings.ReplaceAll(dir, " ", `\ `)}
	for line := range strings.Lines(strings.NewReplacer("\\\r\n", "", "\\\n", "").Replace(text)) {
		line, _, _ = strings.Cut(line, "#")
		parts := pcLine.FindStringSubmatch(line)
		if parts == nil {
			continue
		}
		value := pcVariable.ReplaceAllStringFunc(parts[3], func(name string) string { return variables[name] })
		if parts[2] == "=" {
			variables["${"+parts[1]+"}"] = value
		} else {
			fields[strings.ToLower(parts[1])] = value
		}
	}
	return fields
}
