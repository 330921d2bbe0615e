/** Sums sales by customer, and masks card numbers, where Spark sees only ciphertext. */
@NullMarked
package com.example.sales;

import org.jspecify.annotations.NullMarked;
