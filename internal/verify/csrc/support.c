/* The functions that probe.h declares. They have a file of their own, so that the
 * C library's headers cannot disturb the headers under test. */

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "probe.h"

void ucxgen_ask(void);

int main(void)
{
    ucxgen_ask();
    return fflush(stdout) != 0;
}

void ucxgen_print_type(int n, unsigned long size, unsigned long align, const char *class)
{
    printf("%d type %lu %lu %s\n", n, size, align, class);
}

/* Members are printed in bits, as bit-fields are. */
void ucxgen_print_member(int n, unsigned long offset, unsigned long size, const char *class)
{
    printf("%d member %lu %lu %s\n", n, 8 * offset, 8 * size, class);
}

void ucxgen_print_integer(int n, int negative, unsigned __int128 value)
{
    if (negative)
        value = -value;
    printf("%d integer %s%lx%016lx\n", n, negative ? "-" : "",
           (unsigned long)(value >> 64), (unsigned long)value);
}

void ucxgen_print_pointer(int n, unsigned long value)
{
    printf("%d pointer %lx\n", n, value);
}

void ucxgen_print_float(int n, double value, int exact)
{
    unsigned long bits;
    memcpy(&bits, &value, sizeof bits);
    printf("%d float %lx %d\n", n, bits, exact);
}

static uint32_t character(const void *text, unsigned long width, unsigned long i)
{
    uint32_t c = 0;
    memcpy(&c, (const char *)text + i * width, width); /* every target is little-endian */
    return c;
}

void ucxgen_print_string(int n, const void *text, unsigned long width, unsigned long size, int literal)
{
    unsigned long length = 0;
    if (size == 0) {
        while (character(text, width, length) != 0)
            length++;
    } else if (literal) {
        length = size / width - 1;
    } else { /* an array, which may have room to spare */
        length = size / width;
        while (length > 0 && character(text, width, length - 1) == 0)
            length--;
    }
    printf("%d string %lu", n, width);
    for (unsigned long i = 0; i < length; i++)
        printf(" %x", character(text, width, i));
    printf("\n");
}

/* The search for one bit-field. */
static struct scan {
    int n, is_signed;
    unsigned char *record;
    unsigned long bits, next, first, width;
} scan;

void *ucxgen_begin_scan(int n, unsigned long size, unsigned long align)
{
    scan = (struct scan){.n = n, .bits = 8 * size};
    scan.record = aligned_alloc(align, (size / align + 1) * align);
    if (scan.record == NULL) {
        perror("allocating a record");
        exit(1);
    }
    return memset(scan.record, 0, size);
}

/* Sets only the next bit of the record. After the last, prints what was seen. */
int ucxgen_next_bit(void)
{
    if (scan.next > 0)
        scan.record[(scan.next - 1) / 8] = 0;
    if (scan.next == scan.bits) {
        printf("%d member %lu %lu %s\n", scan.n, scan.first, scan.width,
               scan.is_signed ? "signed" : "unsigned");
        free(scan.record);
        return 0;
    }
    scan.record[scan.next / 8] = 1 << scan.next % 8;
    scan.next++;
    return 1;
}

void ucxgen_saw(int nonzero, int negative)
{
    if (nonzero && scan.width++ == 0)
        scan.first = scan.next - 1;
    scan.is_signed |= negative;
}
