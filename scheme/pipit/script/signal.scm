;;; Signals: a node says that something happened, and need not know who cares.
;;;
;;; A connection is listed by both its nodes, and lasts until its listener is detached.

(define-module (pipit script signal)
  #:use-module (srfi srfi-9 gnu)
  #:use-module (pipit error)
  #:use-module (pipit node layout)
  #:use-module (pipit ownership)
  #:use-module (pipit record)
  #:use-module (pipit report)
  #:use-module (pipit script scheduler)
  #:export (emit! connect! disconnect! wait-for-signal disconnect-listener!))

(define-record-type <connection>
  (make-connection source signal listener deliver)
  connection?
  (source connection-source)
  (signal connection-signal)
  (listener connection-listener)
  (deliver connection-deliver set-connection-deliver!)) ; takes the list of arguments; #f once ended

(set-record-type-printer! <connection>
  (lambda (connection port) (format port "#<connection ~a>" (connection-signal connection))))

(define (connections node)
  (or (node-extra node 'connections) '()))

(define (ends connection)
  (let ((source (connection-source connection)) (listener (connection-listener connection)))
    (if (eq? source listener) (list source) (list source listener))))

(define (add-connection! who source signal listener deliver)
  (let ((connection (make-connection (check-node who source)
                                     (check-argument who "a symbol" symbol? signal)
                                     (check-node who listener)
                                     deliver)))
    (for-each (lambda (node)
                (set-node-extra! node 'connections (cons connection (connections node))))
              (ends connection))
    (on-retraction (disconnect! connection))
    connection))

(define (connect! source signal listener procedure)
  "Each time that the node SOURCE emits SIGNAL, call PROCEDURE with the node LISTENER and the
signal's arguments, until LISTENER is detached.  Return a connection, for disconnect!."
  (check-argument 'connect! "a procedure" procedure? procedure)
  (add-connection! 'connect! source signal listener
                   (lambda (arguments)
                     (call-reporting (string-append "a handler of " (symbol->string signal))
                                     listener
                                     (lambda () (apply procedure listener arguments))
                                     #:origin procedure))))

(define (disconnect! connection)
  "End CONNECTION, which connect! returned."
  (check-argument 'disconnect! "a connection" connection? connection)
  (set-connection-deliver! connection #f)
  (for-each (lambda (node)
              (set-node-extra! node 'connections (delq1! connection (connections node))))
            (ends connection)))

(define (disconnect-listener! node)
  "End the connections in which NODE listens."
  (for-each disconnect!
            (filter (lambda (connection) (eq? (connection-listener connection) node))
                    (connections node))))

(define (emit! source signal . arguments)
  "Send SIGNAL, a symbol, with ARGUMENTS from the node SOURCE to all who listen, oldest first."
  (check-argument 'emit! "a symbol" symbol? signal)
  (for-each (lambda (connection)
              (when (and (eq? (connection-signal connection) signal)
                         (eq? (connection-source connection) source)
                         (connection-deliver connection))
                ((connection-deliver connection) arguments)))
            (reverse (connections (check-node 'emit! source)))))

(define (wait-for-signal source signal)
  "Suspend this script until the node SOURCE emits SIGNAL.  Return its arguments as values, or #t if
it has none."
  (define script (current-script 'wait-for-signal))
  (define connection
    (add-connection! 'wait-for-signal source signal (script-node script)
                     (lambda (arguments)
                       (disconnect! connection)
                       (resume-script! script (if (null? arguments) '(#t) arguments)))))
  (suspend! script #f #:cleanup (lambda () (disconnect! connection))))
