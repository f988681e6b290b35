//! The client against real Ollama and llama.cpp servers, which `scripts/model-servers` starts.
//!
//! The model is tiny. So these tests assert the request, and a valid value or the right kind of
//! error. Only strict mode, on an easy type, must give a value.

mod cases;
mod local;
mod proxy;
mod rendering;

/// Runs each case on each server.
macro_rules! on_both {
    ($($case:ident,)*) => {
        on_both!(ollama Ollama: $($case)*);
        on_both!(llamacpp LlamaCpp: $($case)*);
    };
    ($module:ident $program:ident: $($case:ident)*) => {
        mod $module {$(
            #[tokio::test]
            async fn $case() {
                if let Some(local) = crate::local::Local::take(crate::local::Program::$program).await {
                    crate::cases::$case(&local).await;
                }
            }
        )*}
    };
}

on_both! {
    strict_mode_gives_a_value,
    json_mode_gives_a_value_or_says_why_not,
    prompt_mode_gives_a_value_or_says_why_not,
    a_cut_off_reply_is_an_error,
    a_number_that_the_grammar_cuts_is_an_error,
    an_overflowing_prompt_is_an_error,
    a_prompt_that_nearly_fills_the_context_is_none,
    an_input_that_later_messages_push_out_is_an_error,
    a_stream_adds_up_to_a_value,
    responses_works_whole_and_streamed,
    a_tool_is_called_and_its_result_is_taken,
    a_tool_call_streams,
    a_task_streams_its_events,
}
