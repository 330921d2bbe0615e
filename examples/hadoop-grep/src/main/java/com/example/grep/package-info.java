/** The job on plaintext, to compare with. The encrypted job needs no code, only cleave.toml. */
@NullMarked
package com.example.grep;

import org.jspecify.annotations.NullMarked;
