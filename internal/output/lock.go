package output

import (
	"os"
	"path/filepath"
	"slices"
)

// WithLock calls work while no other run works in any of the folders. It leaves
// no file behind, and a run that is killed holds up no other.
//
// A folder that does not exist cannot be locked, so work is called again if one
// appears meanwhile. Where the file system has no such locks, work goes on
// without: a run on its own must succeed there too.
func WithLock(dirs []string, work func() error) error {
	for {
		locked := existing(dirs)
		err := holding(locked, work)
		if len(existing(dirs)) <= len(locked) {
			return err
		}
	}
}

// existing returns each folder once and in one order, so that no two runs wait
// for each other.
func existing(dirs []string) []string {
	var found []string
	for _, dir := range dirs {
		dir, err := filepath.Abs(dir)
		if err == nil {
			dir, err = filepath.EvalSymlinks(dir)
		}
		if err == nil {
			found = append(found, dir)
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func holding(dirs []string, work func() error) error {
	for _, dir := range dirs {
		folder, err := os.Open(dir)
		if err != nil {
			return err
		}
		defer folder.Close() //nolint:errcheck // it only releases the lock
		lockFile(folder)
	}
	return work()
}
