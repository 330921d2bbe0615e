/** A Spring Boot service that swaps card numbers for tokens, with its key in one trusted bean. */
@NullMarked
package com.example.tokenizer;

import org.jspecify.annotations.NullMarked;
