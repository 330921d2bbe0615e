/** Gives the enclave's half of the boundary what no honest host would send. */
package dev.cleave.hostile;
