#pragma once

#include "tl-banner.h"
#include "tl-export-dialog.h"
#include "tl-log-view.h"
#include "tl-opening.h"
#include "tl-window.h"
#include "tl-workspace.h"

struct _TlWindow {
  AdwApplicationWindow parent_instance;
  TlSession *session;
  AdwWindowTitle *title;
  AdwSplitButton *open_button;
  GtkMenuButton *view_button;
  GtkLabel *view_label;
  GtkWidget *zoom_buttons;
  GtkWidget *page_buttons;
  GtkWidget *trace_buttons;
  GtkWidget *filter_button;
  GtkMenuButton *display_button;
  GtkMenuButton *main_button;
  GtkWidget *limit_box;
  GtkAdjustment *limit;
  GMenu *recent_menu;
  GMenu *marker_menu;
  GMenu *reader_menu;
  GMenu *cache_menu;
  TlBanner *change_banner;
  GtkWidget *reload_button;
  TlBanner *warning_banner;
  GtkWidget *folder_button;
  GtkWidget *options_button;
  AdwToastOverlay *toasts;
  GtkStack *pages;
  TlWorkspace *workspace;
  TlLogView *log_view;
  GtkWidget *loading_box;
  GtkLabel *loading_label;
  GtkProgressBar *progress_bar;

  TlExportDialog *export_dialog; /* (nullable) */
  GStrv options;                 /* (nullable): what the open trace was read with */
  GStrv side_files;              /* (nullable): likewise */
  gboolean no_cache;
  TlJob *open_job;
  TlOpenRequest *opening; /* (nullable) */
  guint progress_source;
  char *look_path;        /* (nullable): where the view was saved, or read from */
  GArray *listed_markers; /* (nullable): those in the menu */
  GSettings *settings;
  TlJob *recent_job;
  TlJob *watch_job;
  guint watch_source;
  TlJob *measure_job; /* these two are about the cache */
  TlJob *clear_job;
};

/* tl-window.c */
void tl_window_show_trace (TlWindow *self);

/* Shows a toast. @text is plain. */
void tl_window_announce (TlWindow *self, const char *text);
void tl_window_announce_file (TlWindow *self, const char *path);

/* Shows the warnings of a second file, since the bar is the open one's. */
void tl_window_tell_warnings (TlWindow *self, const TlTrace *trace);

/* tl-window-analysis.c */
void tl_window_init_analysis (TlWindow *self);
void tl_window_take_second_run (TlWindow *self, const TlOpenRequest *request);

/* tl-window-cache.c */
void tl_window_init_cache (TlWindow *self);

/* tl-window-log.c */
void tl_window_init_log (TlWindow *self);
void tl_window_take_log (TlWindow *self, TlTrace *trace, guint64 n_spans);
void tl_window_export_log (TlWindow *self);

/* Returns: (transfer none) (nullable): the open trace. The session has it only if it has a view. */
TlTrace *tl_window_get_trace (TlWindow *self);

/* Returns: whether plots and tables are shown in place of the timeline */
gboolean tl_window_shows_log (TlWindow *self);

/* Shows the page that is chosen, with the buttons and actions that suit it. */
void tl_window_update_page (TlWindow *self);
void tl_window_focus_page (TlWindow *self);

/* tl-window-look.c */
void tl_window_init_look (TlWindow *self);
void tl_window_restore (TlWindow *self, const TlOpening *opening);
void tl_window_ask_for_trace (TlWindow *self, TlOpening *opening);

/* Returns: (transfer full): all that a saved view holds. There must be a trace. */
TlLook *tl_window_describe (TlWindow *self);

/* tl-window-markers.c */
void tl_window_init_markers (TlWindow *self);

/* tl-window-open.c */
void tl_window_init_opening (TlWindow *self);
void tl_window_stop_opening (TlWindow *self);

/* Takes over @opening. */
void tl_window_start_opening (TlWindow *self, TlOpening *opening);

/* Reads the open file again, and looks at it as before. Takes over @options and @side_files. */
void tl_window_reopen (TlWindow *self, GStrv options, GStrv side_files);

/* tl-window-overlay.c */
void tl_window_init_overlays (TlWindow *self);
void tl_window_take_overlay (TlWindow *self, TlTrace *trace);
void tl_window_remove_overlays (TlWindow *self);

/* Lists the plots and tables of @trace. A reload keeps the overlays that still fit it. */
void tl_window_list_log (TlWindow *self, TlTrace *trace, gboolean is_reload);

/* tl-window-reader.c: offers what the open trace's reader can do. */
void tl_window_update_reader_menu (TlWindow *self);

/* tl-window-recent.c */
void tl_window_init_recent (TlWindow *self);

/* tl-window-settings.c */
void tl_window_init_settings (TlWindow *self);
void tl_window_remember_size (TlWindow *self);
void tl_window_remember_figure (TlWindow *self);

/* tl-window-sources.c */
void tl_window_init_sources (TlWindow *self);

/* Watches the files of whichever traces are open, until the user dismisses the banner. */
void tl_window_start_watching (TlWindow *self);
void tl_window_stop_watching (TlWindow *self);
