// List prints UCT's components, their memory domains, and the transports and
// devices of each domain.
package main

import (
	"fmt"
	"log"
	"runtime"

	"github.com/ucxgen/ucxgen/generated/uct"
)

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	components, err := uct.QueryComponents()
	if err != nil {
		return fmt.Errorf("query components: %w", err)
	}
	defer uct.ReleaseComponentList(components)

	fmt.Println("UCT", uct.VernoString)
	for _, component := range components {
		if err := printComponent(component); err != nil {
			return err
		}
	}
	return nil
}

func printComponent(component uct.Component) error {
	attr := uct.ComponentAttr{
		FieldMask: uct.ComponentAttrFieldName | uct.ComponentAttrFieldFlags | uct.ComponentAttrFieldMDResourceCount,
	}
	if err := uct.ComponentQuery(component, &attr); err != nil {
		return fmt.Errorf("query component: %w", err)
	}
	fmt.Printf("component %s: %v\n", attr.NameString(), attr.Flags)
	if attr.MDResourceCount == 0 {
		return nil
	}

	// C reaches this array through a pointer in attr, so it must be pinned.
	domains := make([]uct.MDResourceDesc, attr.MDResourceCount)
	var pinner runtime.Pinner
	defer pinner.Unpin()
	pinner.Pin(&domains[0])
	attr.SetMDResources(&domains[0])
	if err := uct.ComponentQuery(component, &attr); err != nil {
		return fmt.Errorf("query memory domains: %w", err)
	}
	for _, domain := range domains {
		// A domain that this user cannot open should not hide the others.
		if err := printDomain(component, domain.MDNameString()); err != nil {
			fmt.Printf("  memory domain %s: %v\n", domain.MDNameString(), err)
		}
	}
	return nil
}

func printDomain(component uct.Component, name string) error {
	config, err := uct.MDConfigRead(component, "", "")
	if err != nil {
		return fmt.Errorf("read config: %w", err)
	}
	defer uct.ConfigRelease(uct.Config(config))
	md, err := uct.MDOpen(component, name, config)
	if err != nil {
		return fmt.Errorf("open: %w", err)
	}
	defer uct.MDClose(md)

	attr, err := uct.MDQuery(md)
	if err != nil {
		return fmt.Errorf("query: %w", err)
	}
	transports, err := uct.MDQueryTLResources(md)
	if err != nil {
		return fmt.Errorf("query transports: %w", err)
	}
	defer uct.ReleaseTLResourceList(transports)

	fmt.Printf("  memory domain %s: %v\n", name, attr.Cap.Flags)
	for _, transport := range transports {
		fmt.Printf("    transport %s on %s: %v\n", transport.TLNameString(), transport.DevNameString(), transport.DevType)
	}
	return nil
}
