/** Gameplay cues: what the server triggered, what each client played, and which are still on. */
@NullMarked
package gastrace.parsers.model.cue;

import org.jspecify.annotations.NullMarked;
