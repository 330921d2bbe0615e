/** Predicts offline what a TPM, SEV-SNP or TDX will measure when QEMU and OVMF boot a guest. */
@NullMarked
package dev.cleave.partition.backend.vm.measure;

import org.jspecify.annotations.NullMarked;
