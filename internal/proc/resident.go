package proc

import (
	"bytes"
	"context"
	"errors"
	"os"
	"strconv"
	"time"
)

// ErrMemory is what [Run] returns when it ended a tool for passing [Spec.Resident].
var ErrMemory = errors.New("a process passed the memory cap")

const residentEvery = 100 * time.Millisecond

// watchResident calls stop once a process of the leader's group, or below it, holds more than limit bytes.
func watchResident(ctx context.Context, leader int, limit int64, stop context.CancelCauseFunc) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(residentEvery):
		}
		if largestResident(leader) > limit {
			stop(ErrMemory)
		}
	}
}

// largestResident is zero where there is no /proc.
func largestResident(leader int) int64 {
	// The places in /proc/PID/stat, after the name.
	const parentAt, groupAt, pagesAt = 1, 2, 21
	children, pages := map[string][]string{}, map[string]int64{}
	var family []string
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid := entry.Name()
		stat, _ := os.ReadFile("/proc/" + pid + "/stat") // Not a process, or it has just ended.
		fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:])
		if len(fields) <= pagesAt {
			continue
		}
		pages[pid], _ = strconv.ParseInt(string(fields[pagesAt]), 10, 64)
		if parent := string(fields[parentAt]); string(fields[groupAt]) == strconv.Itoa(leader) {
			family = append(family, pid)
		} else {
			children[parent] = append(children[parent], pid)
		}
	}
	var largest int64
	for i := 0; i < len(family); i++ {
		largest, family = max(largest, pages[family[i]]), append(family, children[family[i]]...)
	}
	return largest * int64(os.Getpagesize())
}
