using System;

namespace Footwork
{
    /// <summary>An error of the library. For a file, the message has a line for each fault.</summary>
    public sealed class FootworkException : Exception
    {
        internal FootworkException(ErrorKind kind, string message, PlaceInFile place) : base(message)
        {
            Kind = kind;
            File = place.File;
            Line = place.Line;
            Column = place.Column;
        }

        public ErrorKind Kind { get; }

        /// <summary>The file of the first fault, or an empty string.</summary>
        public string File { get; }

        /// <summary>From 1, or 0 if the error has no line.</summary>
        public int Line { get; }

        public int Column { get; }
    }
}
