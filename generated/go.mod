module github.com/ucxgen/ucxgen/generated

go 1.23
