/* The language of messages, for the window and the command line. */

#pragma once

/* Takes the user's locale, and finds the translations. Call it before any thread starts. */
void ws_messages_translate (void);

/* From here on our own messages are English. The locale stays as it is. */
void ws_messages_stop_translating (void);
